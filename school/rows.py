from typing import Any

from django.db.models import Model


def put(model: type[Model], keys: list[dict[str, Any]], **fields: Any) -> None:
    """Create or update the row for each set of keys, in one query where `update_or_create` takes up to six."""
    model._default_manager.bulk_create(
        [model(**key, **fields) for key in keys], update_conflicts=True, unique_fields=keys[0], update_fields=fields
    )
