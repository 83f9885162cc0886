from django.urls import path

from moderation.insights.overview import views

app_name = "insights"
urlpatterns = [
    path("insights/", views.overview, name="overview"),
    path("insights/threshold/", views.save_threshold, name="save_threshold"),
    path("insights/plotly.js", views.plotly_script, name="plotly"),
]
