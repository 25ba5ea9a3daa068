from django import forms
from django.utils.translation import gettext_lazy as _

from trf.format.decoding import MAX_BYTES, MAX_MEGABYTES
from trf.format.document import Version


class FileForm(forms.Form):
    """Any file name will do: .trf, .txt, .trfx and .tab all occur."""

    file = forms.FileField(
        label=_("TRF file"),
        max_length=255,
        allow_empty_file=True,
        help_text=_("TRF06, TRF16 or TRF26 from any program, up to %(limit)s MB.") % {"limit": MAX_MEGABYTES},
        widget=forms.FileInput({"data-max-bytes": MAX_BYTES}),
    )

    def contents(self) -> tuple[bytes, str]:
        """One byte over the limit is enough for the reader to refuse it."""
        file = self.cleaned_data["file"]
        return file.read(MAX_BYTES + 1), file.name


class FormatForm(forms.Form):
    version = forms.TypedChoiceField(
        label=_("Format"),
        coerce=Version,
        initial=Version.TRF26.value,
        widget=forms.RadioSelect,
        choices=[
            (
                Version.TRF26.value,
                _("TRF26 (also called TRF-25): the current format, which holds everything"),
            ),
            (Version.TRF16.value, _("TRF16: for an officer or a program that asks for it")),
        ],
    )
