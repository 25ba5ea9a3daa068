"""Text that would be code if anything took it for code. Its start tells even when a field cuts it short."""

_MARKUP = "=<zq>\" zq='\\%s"
_CONTROLS = "\r\nZq:\x1b\x85\u2028\ufffe\u202e"
_TEMPLATES = '%(zq)s{zq}{{"zq"|add:"ran"}}{%zq%}</script></textarea>;,\t😀'
HOSTILE = _MARKUP + _CONTROLS + _TEMPLATES
WITH_NUL = f"{_MARKUP}\0{_CONTROLS}{_TEMPLATES}"
# For a file whose own lines, cells or columns it must not break.
ONE_LINE = WITH_NUL.translate(dict.fromkeys(map(ord, "\r\n\t;,")))
ADDRESS = "=zq'%s{zq}|+@example.org"


def hostile(length):
    return HOSTILE[:length]
