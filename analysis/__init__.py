"""What Meno works out once a reply is out, and the pages on which teachers read it."""
