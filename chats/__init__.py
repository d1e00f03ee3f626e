"""Chats, and the turn that answers each message."""
