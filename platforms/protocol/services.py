"""A platform's two services: Names and Roles, which lists a course, and Assignment and Grades, which takes marks."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Final, Literal

from pydantic import BaseModel
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.service_connector import ServiceConnector

from platforms.errors import Refused, Unavailable
from platforms.models import Platform
from platforms.protocol import connection, keys
from platforms.protocol.claims import FromPlatform, Person
from translatable import translatable

SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


class Score(BaseModel):
    """With nothing earned, it clears the mark that the platform holds."""

    earned: float | None = None
    out_of: int = 0
    activity: Literal["Initialized", "InProgress", "Completed"] = "Initialized"
    grading: Literal["NotReady", "PendingManual", "FullyGraded"] = "NotReady"


class _RosterPage(FromPlatform):
    members: list[Person]


class Services(ServiceConnector):
    """For one job. Making it reads the database; using it does not."""

    def __init__(self, platform: Platform) -> None:
        if not platform.is_on:
            raise Refused(translatable("An admin has switched this platform off."))
        super().__init__(keys.registration_with(platform), connection.session_for(platform.origins))
        self.tokens: dict[str, str] = {}

    def roster_page(self, url: str) -> tuple[list[Person], str | None]:
        """Its people, and the address of the next page."""
        with connection.plain_errors():
            page = NamesRolesProvisioningService(self, {}).get_nrps_data(url)
            return _RosterPage.model_validate(page["body"]).members, page["next_page_url"]

    def send(
        self, score: Score, *, line_item_url: str, subject: str, at: datetime, handed_in_at: datetime | None
    ) -> None:
        """Unless it is told otherwise, Canvas counts each score as another attempt, made now and so perhaps late."""
        grade = Grade().set_user_id(subject).set_timestamp(at.astimezone(UTC).isoformat(timespec="milliseconds"))
        grade.set_activity_progress(score.activity).set_grading_progress(score.grading)
        if score.earned is not None:
            grade.set_score_given(score.earned).set_score_maximum(score.out_of)
        attempt = {"new_submission": bool(handed_in_at), "submitted_at": handed_in_at and handed_in_at.isoformat()}
        grade.set_extra_claims({CANVAS_SUBMISSION: attempt})
        with connection.plain_errors():
            AssignmentsGradesService(self, {"scope": [SCORE_SCOPE], "lineitem": line_item_url}).put_grade(grade)

    def get_access_token(self, scopes: Sequence[str]) -> str:
        """A refusal here is about Meno, not one student, and passes once the platform has fetched a new key."""
        try:
            with connection.plain_errors():
                return super().get_access_token(scopes)
        except Refused as error:
            refusal = translatable("Meno could not sign in to the platform. {reason}").format(reason=error)
            raise Unavailable(refusal) from None

    # The library leaves these two to a subclass. Its own for Django would share tokens among schools with one issuer.

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self.tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self.tokens[scope_key] = access_token
