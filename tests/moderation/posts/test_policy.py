from moderation.accounts.models import AuditEntry
from moderation.jobs.sweep import work_off
from moderation.posts.policy import current_policy
from tests.fixtures.review import decide


def save_policy(client, **changes):
    context = client.get("/policy/").context
    forms = [context["form"], context["categories"].management_form, *context["categories"]]
    data = {field.html_name: field.value() for form in forms for field in form}
    data = {name: value for name, value in (data | changes).items() if value is not None}
    return client.post("/policy/", data)


def test_the_threshold_decides_what_is_held(admin, client_of, make_post):
    save_policy(client_of(admin), threshold=0)
    post = make_post("Thank you for the lovely afternoon")
    work_off()
    post.refresh_from_db()
    assert post.outcome == "held"
    assert AuditEntry.objects.get(action="change_policy").details["changes"]["threshold"] == 0


def test_a_new_category_can_be_given_and_leads_where_the_admin_said(admin, client_of, held_post):
    save_policy(client_of(admin), **{"form-4-name": "Mild rudeness", "form-4-leads_to": "keep"})
    post = held_post()
    decide(admin, post, "relabel:mild-rudeness")
    assert (post.label.category, post.outcome) == ("mild-rudeness", "kept")


def test_an_impossible_threshold_is_not_saved(admin, client_of):
    assert "threshold" in save_policy(client_of(admin), threshold=80).context["form"].errors
    assert current_policy().threshold is None
