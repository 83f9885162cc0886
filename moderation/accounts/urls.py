from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from moderation.accounts import views
from moderation.accounts.access import public

app_name = "accounts"
urlpatterns = [
    path("login/", public(LoginView.as_view(template_name="accounts/login.html")), name="login"),
    path("logout/", public(LogoutView.as_view()), name="logout"),
    path("join/<slug:token>/", views.join, name="join"),
    path("settings/", views.own_settings, name="settings"),
    path("settings/password/", views.own_password, name="password"),
    path("people/", views.people, name="people"),
    path("people/<int:pk>/", views.change_person, name="change_person"),
    path("people/<int:pk>/reset/", views.reset_password, name="reset_password"),
    path("audit/", views.audit_log, name="audit_log"),
]
