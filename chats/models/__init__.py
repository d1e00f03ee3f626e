from chats.models.alert import Alert
from chats.models.chat import Chat
from chats.models.focus import ChatFocus
from chats.models.job import Job
from chats.models.message import HeldPiece, Message
from chats.models.picture import Picture
from chats.models.turn import Turn

__all__ = ["Alert", "Chat", "ChatFocus", "HeldPiece", "Job", "Message", "Picture", "Turn"]
