from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.site.demo.posts import sample_posts
from moderation.site.demo.removal import remove_sample_data


@allow(Role.ADMIN)
def remove(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "demo/remove.html", {"posts": sample_posts().count()})
    remove_sample_data(request.user)
    messages.success(request, _("The sample data is removed."))
    return redirect("home")
