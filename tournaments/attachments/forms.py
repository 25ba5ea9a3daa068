from collections.abc import Callable
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from config.core.errors import Refused
from config.core.forms import LineField
from config.core.pictures import MAX_MEGAPIXELS
from tournaments.attachments import uploads
from tournaments.attachments.models import Attachment


class WebAddressField(forms.URLField):
    default_validators = [URLValidator(schemes=["http", "https"])]


class AttachmentField(forms.FileField):
    """Its value is what to store, or None if no file was chosen."""

    def __init__(self, read: Callable[[bytes], list[Attachment]], accept: str, **options: Any) -> None:
        super().__init__(required=False, widget=forms.FileInput({"accept": accept}), **options)
        self.read = read

    def clean(self, data: Any, initial: Any = None) -> list[Attachment] | None:
        if not (file := super().clean(data)):
            return None
        try:
            return self.read(file.read())
        except Refused as refusal:
            raise forms.ValidationError(str(refusal.args[0])) from None


def picture_field(read: Callable[[bytes], list[Attachment]], label: object) -> AttachmentField:
    limits = format_lazy(
        _("PNG, JPEG, WebP or GIF, up to {megabytes} MB and {megapixels} million pixels. It is scaled down."),
        megabytes=uploads.MAX_MEGABYTES,
        megapixels=MAX_MEGAPIXELS,
    )
    return AttachmentField(read, "image/png,image/jpeg,image/webp,image/gif", label=label, help_text=limits)


class FormWithFiles(forms.Form):
    """Each file field NAME has a checkbox remove_NAME, which is offered while a file is stored."""

    def __init__(self, data: Any, files: Any, *, stored: dict[str, bool], **options: Any) -> None:
        super().__init__(data, None if data is None else files, **options)
        for name, is_stored in stored.items():
            if not is_stored:
                del self.fields[f"remove_{name}"]

    def files_for(self, name: str) -> list[Attachment] | None:
        """None: what is stored stays."""
        return self.cleaned_data[name] or ([] if self.cleaned_data.get(f"remove_{name}") else None)

    @property
    def has_lost_files(self) -> bool:
        """A browser cannot show a refused form with its files still chosen."""
        return bool(self.errors and self.files)


class SponsorForm(FormWithFiles):
    name = LineField(label=_("Name"), max_length=100)
    link = WebAddressField(
        label=_("Website"),
        max_length=300,
        required=False,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url"}),  # So that the browser takes it without https://.
    )
    logo = picture_field(uploads.sponsor_logo, _("Logo"))
    remove_logo = forms.BooleanField(label=_("Remove the current logo"), required=False)
