from django.urls import path

from tournaments.entries import payment_views, question_views

urlpatterns = [
    path("entry-form/", question_views.entry_questions, name="entry_questions"),
    path("entry-form/questions/new/", question_views.edit_question, name="add_question"),
    path("entry-form/questions/<int:question_id>/", question_views.edit_question, name="edit_question"),
    path(
        "entry-form/questions/<int:question_id>/remove/",
        question_views.remove_question,
        name="remove_question",
    ),
    path("entry-form/answers/", question_views.answers, name="entry_answers"),
    path("payments/", payment_views.overview, name="payments"),
    path("payments/ways/", payment_views.details, name="payment_details"),
    path("payments/players/<int:entry_id>/", payment_views.player_payments, name="player_payments"),
    path("payments/<int:payment_id>/", payment_views.former_payments, name="former_payments"),
    path("payments/<int:payment_id>/remove/", payment_views.remove_payment, name="remove_payment"),
]
