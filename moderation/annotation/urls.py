from django.urls import path

from moderation.annotation.views import agreement, assignments, disputes, doubts, vote_imports, voting

app_name = "annotation"
urlpatterns = [
    path("vote/", voting.show, name="vote"),
    path("vote/<int:pk>/", voting.cast, name="cast"),
    path("vote/retract/<int:pk>/", voting.retract, name="retract"),
    path("disputes/", disputes.dispute_list, name="disputes"),
    path("disputes/<int:pk>/", disputes.dispute_page, name="dispute"),
    path("disputes/<int:pk>/adjudicate/<int:version>/", disputes.adjudicate, name="adjudicate"),
    path("disputes/<int:pk>/withdraw/", disputes.withdraw, name="withdraw"),
    path("doubts/", doubts.doubt_list, name="doubts"),
    path("doubts/find/", doubts.find, name="find_doubts"),
    path("doubts/act/", doubts.act, name="act_on_doubts"),
    path("assignments/", assignments.assignment_list, name="assignments"),
    path("assignments/<int:pk>/", assignments.assignment_page, name="assignment"),
    path("assignments/<int:pk>/stop/", assignments.stop, name="stop_assignment"),
    path("assignments/agreement/", agreement.agreement_page, name="agreement"),
    path("assignments/votes/", vote_imports.vote_imports, name="vote_imports"),
    path("assignments/votes/<int:pk>/undo/", vote_imports.undo, name="undo_vote_import"),
]
