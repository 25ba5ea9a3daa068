from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from config.api import eligibility
from config.api.common import BAD_REQUEST
from config.core.errors import Refused

api = NinjaAPI(title="Touchmove", version="1", urls_namespace="api", docs_url=None)
api.add_router("", eligibility.router)


@api.exception_handler(Refused)
def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal.args[0])}, status=BAD_REQUEST)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    detail = " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors)
    return api.create_response(request, {"detail": detail}, status=BAD_REQUEST)
