"""The product's settings with a cheap password hash, for test sites that sign people in again and again."""

from tutor.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
