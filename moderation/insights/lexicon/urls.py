from django.urls import path, register_converter
from django.urls.converters import StringConverter

from moderation.insights.lexicon import drafts, editing, files, proposals, terms, versions


class LanguageConverter(StringConverter):
    regex = "[a-z]{2,3}"


register_converter(LanguageConverter, "lexicon_language")

IN_LANGUAGE = "lexicon/<lexicon_language:language>/"

app_name = "curation"
urlpatterns = [
    path("lexicon/", terms.start, name="terms"),
    path("lexicon/drafts/<int:pk>/", drafts.show, name="draft"),
    path("lexicon/drafts/<int:pk>/again/", drafts.again, name="redraft"),
    path("lexicon/drafts/<int:pk>/save/", drafts.save, name="save"),
    path("lexicon/propose/<int:pk>/", proposals.propose, name="propose"),
    path(IN_LANGUAGE, terms.listing, name="list"),
    path(IN_LANGUAGE + "try/", terms.try_text, name="try"),
    path(IN_LANGUAGE + "refreshing/", terms.refreshing, name="refreshing"),
    path(IN_LANGUAGE + "term/", editing.term, name="term"),
    path(IN_LANGUAGE + "edit/", editing.rows, name="edit"),
    path(IN_LANGUAGE + "import/", files.upload, name="import"),
    path(IN_LANGUAGE + "export/", files.export, name="export"),
    path(IN_LANGUAGE + "proposals/", proposals.listing, name="proposals"),
    path(IN_LANGUAGE + "proposals/answer/", proposals.answer, name="answer"),
    path(IN_LANGUAGE + "grow/", proposals.grow, name="grow"),
    path(IN_LANGUAGE + "versions/", versions.listing, name="versions"),
    path(IN_LANGUAGE + "versions/<int:pk>/", versions.show, name="version"),
]
