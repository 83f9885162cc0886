from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.posts.forms import CategoryFormSet, PolicyForm
from moderation.posts.models import Category
from moderation.posts.policy import change_policy, current_policy


@allow(Role.ADMIN)
def edit(request: Request) -> HttpResponse:
    form = PolicyForm(request.POST or None, instance=current_policy())
    categories = CategoryFormSet(request.POST or None, queryset=Category.objects.order_by("pk"))
    if form.is_valid() and categories.is_valid():
        change_policy(request.user, form.instance, categories.save(commit=False))
        messages.success(request, _("The policy is saved."))
        return redirect("posts:policy")
    return render(request, "posts/policy.html", {"form": form, "categories": categories})
