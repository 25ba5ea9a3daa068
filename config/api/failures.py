"""Whatever goes wrong, the answer is JSON with a `detail`."""

from django.core.exceptions import BadRequest, ObjectDoesNotExist, PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError, HttpError, ValidationError

from config.api.common import BAD_REQUEST
from config.core.errors import Refused


def problem(status: int, detail: object) -> HttpResponse:
    return JsonResponse({"detail": str(detail)}, status=status)


def not_found() -> HttpResponse:
    return problem(404, _("This was not found, or it is not public."))


def answer_to(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case Refused():
            return problem(BAD_REQUEST, error.args[0])
        case ValidationError():
            return problem(BAD_REQUEST, " ".join(f"{e['loc'][-1]}: {e['msg']}." for e in error.errors))
        case SuspiciousOperation() | BadRequest() | MultiPartParserError() | UnreadablePostError():
            return problem(BAD_REQUEST, _("The request is malformed or too large."))
        case AuthenticationError():
            response = problem(401, _("Send a valid token, as “Authorization: Bearer TOKEN”."))
            response["WWW-Authenticate"] = "Bearer"
            return response
        case PermissionDenied():
            return problem(403, error)
        case Http404() | ObjectDoesNotExist():
            return not_found()
        case HttpError():
            return problem(error.status_code, error)
    raise error  # `config.core.error_pages` answers, and the log has it.
