from django.urls import path

from scorekeeper.printing import views

app_name = "printing"
urlpatterns = [
    path("watch/<slug:public>/sheet.pdf", views.match_sheet, name="match_sheet"),
    path("rules/<slug:key>/sheet.pdf", views.blank_sheet, name="blank_sheet"),
    path("rules/<slug:key>/summary.pdf", views.rules_summary, name="rules_summary"),
]
