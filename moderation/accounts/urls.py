from django.contrib.auth.views import LogoutView
from django.urls import path

from moderation.accounts import views
from moderation.accounts.access import public
from moderation.accounts.login import views as login

app_name = "accounts"
urlpatterns = [
    path("login/", public(login.PasswordStep.as_view()), name="login"),
    path("login/code/", login.code_step, name="code"),
    path("logout/", public(LogoutView.as_view()), name="logout"),
    path("join/<slug:token>/", views.join, name="join"),
    path("settings/", views.own_settings, name="settings"),
    path("settings/password/", views.own_password, name="password"),
    path("settings/two-step/", login.own_codes, name="codes"),
    path("people/", views.people, name="people"),
    path("people/<int:pk>/", views.change_person, name="change_person"),
    path("people/<int:pk>/reset/", views.reset_password, name="reset_password"),
    path("audit/", views.audit_log, name="audit_log"),
]
