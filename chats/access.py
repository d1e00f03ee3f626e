"""Fetching is authorising. What is missing and what is forbidden look the same."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from accounts.models import User
from chats.models import Chat


def readable_chat(user: User, chat_id: UUID) -> Chat:
    return get_object_or_404(Chat.objects.visible_to(user).select_related("owner", "classroom"), pk=chat_id)


def own_chat(user: User, chat_id: UUID) -> Chat:
    return get_object_or_404(user.chats, pk=chat_id)


def supervised_chat(user: User, chat_id: UUID) -> Chat:
    return get_object_or_404(Chat.objects.supervised_by(user).select_related("owner", "classroom"), pk=chat_id)
