"""What every reader of a ZIP archive checks first."""

from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo


def unpacks_in_steps(member: ZipInfo) -> bool:
    """zipfile unpacks bzip2 and LZMA without a bound, so that a few kilobytes can fill the memory."""
    return member.compress_type in (ZIP_STORED, ZIP_DEFLATED)
