from school.models.access import Access
from school.models.site import SiteSettings
from school.models.usage import Usage

__all__ = ["Access", "SiteSettings", "Usage"]
