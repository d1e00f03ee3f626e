"""What Meno works out in the background, once a reply is out."""
