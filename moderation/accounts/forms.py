from django import forms
from django.contrib.auth.forms import BaseUserCreationForm

from moderation.accounts.models import User


class FirstAdminForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class NewPersonForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username", "role"]


class PersonForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["role", "is_active"]


class SettingsForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["language", "blur", "theme", "shortcuts"]
        widgets = dict.fromkeys(["language", "blur", "theme"], forms.RadioSelect)
