"""Every form and every route that takes a POST says how it is safe when its page is stale, or is sent twice."""

from django import forms
from django.apps import apps
from django.urls import URLResolver, get_resolver

from school.edit_forms import EditForm

# Routes that do without `@once`, by the reason that a second request does no harm.
REPEATABLE = {
    "it sets a state that the button names": """
        accounts:login accounts:logout chats:stop chats:to_tutor chats:to_chat chats:raise_hand chats:lower_hand
        chats:helpfulness chats:complete_focus chats:reopen_focus chats:acknowledge chats:cut_in chats:clear_topics
        chats:clear_notes classrooms:pause classrooms:archive classrooms:unlock classrooms:key ops:hand_over
        analysis:dismiss_requests classrooms:keep classrooms:share_assignment classrooms:release_assignment
        analysis:draft_follow_up""",
    "it saves the same values again": """
        accounts:language chats:rename chats:learner chats:correct_key classrooms:settings
        classrooms:rename_student ops:settings support:student""",
    "the row has an id that follows from the form, so the second finds the first": """
        chats:home chats:chat chats:write_to_student chats:start_problem chats:review classrooms:join""",
    "the first uses up what it acts on, and the second is told so": """
        accounts:password accounts:invitation accounts:first_admin chats:try_again chats:forget_topic chats:forget_note
        support:translate_again analysis:run_again ops:retry ops:remove""",
    "it changes no record, or only makes a draft that expires": """
        chats:first_typed_maths chats:typed_maths chats:preview_problem
        classrooms:add_diagram
        chats:first_photo chats:photo chats:prepare_voice chats:transcribe classrooms:preview_roster
        classrooms:roster_columns classrooms:roster_section ops:export""",
    "it finds what the first one saved, and leaves it": "chats:draft analysis:marks",
    "the second finds the first still waiting, or is one more run of the same code": "chats:run_code",
    "a launch is used up, and whoever repeats it is told so": "platforms:login platforms:launch platforms:connect",
    "the second names the same assignment": "platforms:choose_assignment",
    "it only starts a visit to the provider, or removes the link if there is one": "sign_on:link sign_on:unlink",
    "the second finds the round that the first began": """
        practice:index practice:start_topic practice:start_assignment practice:start_notes practice:start_on_own
        practice:start_set_check""",
    "it finds that its round or question has moved on, and leaves it": """
        practice:next practice:stop practice:answer practice:flag practice:tutor""",
    "it sets what the form names": "practice:topic practice:checks practice:settle_flag practice:settle_classless_flag",
    "it is Flower's own": "ops:flower",
    "it calls an inner function that is `@once`": """
        classrooms:new_assignment classrooms:edit_assignment classrooms:worksheet""",
}
# Forms that are no EditForm, by the reason that a stale page undoes nothing.
NOT_EDITS = {
    "it makes something new": "NewUserForm NewStudentForm NameForm NoteForm MessageForm StartForm ConfirmationForm",
    "it shows no stored value": """
        WorksheetForm
        SignInForm ChoosePasswordForm ChangePasswordForm CodeForm TeacherForm RosterForm ColumnsForm SearchForm
        RunForm SelectionForm HandOverForm KeyTrial""",
    "it only checks a password": "LinkForm",
    "it sends what its page was opened with, and saves only a change": "LanguageForm",
    "it begins a round, or is taken once for a question": "TopicForm AnswerForm FlagForm",
    "it is only a base for others": "DatesForm",
    "it makes a copy, and leaves the original alone": "CopyForm",
    "it sends what its page began from, and a conflict is refused": "DraftForm MarkForm MarkingPageForm",
    "it has one value, which the page keeps up to date": "HelpfulnessForm",
}


def listed(table):
    return set(" ".join(table.values()).split())


def views(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}", pattern.callback
        elif pattern.namespace != "admin":
            yield from views(pattern, f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix)


def may_take_a_post(view, request):
    """Django's decorators name the methods that they allow when they turn another away."""
    try:
        response = view(request)
    except Exception:
        return True
    return "POST" in response.get("Allow", "POST")


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_every_post_acts_once_or_says_why_it_need_not(rf, people):
    request = rf.patch("/")
    request.user = people["admin"]
    posts = {name: view for name, view in views() if may_take_a_post(view, request)}
    assert {name for name, view in posts.items() if not hasattr(view, "acts_once")} == listed(REPEATABLE)


def test_every_form_saves_only_changes_or_says_why_it_need_not():
    list(views())  # which imports every form
    packages = {app.name for app in apps.get_app_configs()}
    ours = {form for form in descendants(forms.BaseForm) if form.__module__.partition(".")[0] in packages}
    assert {form.__name__ for form in ours if not issubclass(form, EditForm)} == listed(NOT_EDITS)
