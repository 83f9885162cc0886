from django.urls import path

from moderation.scoring import encoder_views

app_name = "scoring"
urlpatterns = [
    path("encoders/banner/", encoder_views.banner, name="banner"),
    path("hub-models/", encoder_views.name_model, name="name_model"),
    path("hub-models/<int:job_id>/", encoder_views.name_model, name="name_model"),
]
