from typing import Any

from django.http import QueryDict

from accounts.models import User
from accounts.sockets import SignedInConsumer
from chats import access, live, page


class ChatConsumer(SignedInConsumer):
    """Sends the parts of a chat's page that have changed since the revision in `?since=`."""

    async def connect(self) -> None:
        self.chat_id = self.scope["url_route"]["kwargs"]["chat_id"]
        since = QueryDict(self.scope["query_string"]).get("since", "")
        self.revision = int(since) if since.isdecimal() and len(since) < 10 else -1
        await super().connect()

    def topics(self) -> list[str]:
        return [live.group_of(self.chat_id)]

    def news(self, user: User) -> dict[str, Any]:
        chat = access.readable_chat(user, self.chat_id)
        since, self.revision = self.revision, chat.revision
        return page.news(chat, user, since=since) if since != chat.revision else {}
