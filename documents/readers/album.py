"""Collects a file's pictures, and what could not be read, while its text is being read."""

from documents.document import Picture, Unreadable, picture_mark
from documents.limits import LARGEST_PICTURES, MOST_PICTURES
from documents.pictures import FORMATS, BadPicture, prepare_picture
from translatable import translatable


class Album:
    def __init__(self, *, is_wanted: bool) -> None:
        self.is_wanted = is_wanted
        self.pictures: list[Picture] = []
        self.warnings: list[str] = []
        self._size = 0

    def add(self, content: bytes, description: str = "") -> str:
        """Returns what stands for the picture in the text."""
        if not self.is_wanted:
            return picture_mark(None, description)
        try:
            jpeg = prepare_picture(content, formats=(*FORMATS, "GIF", "BMP", "TIFF"))
        except BadPicture:
            return picture_mark(None, description or translatable("a picture in a format that Meno cannot read"))
        self.pictures.append(Picture(jpeg=self.counted(jpeg), description=" ".join(description.split())))
        if len(self.pictures) > MOST_PICTURES:
            raise Unreadable(
                translatable("This file has more than {most_pictures} pictures. Split it into smaller files.").format(
                    most_pictures=MOST_PICTURES
                )
            )
        return picture_mark(len(self.pictures) - 1, description)

    def counted(self, jpeg: bytes) -> bytes:
        self._size += len(jpeg)
        if self._size > LARGEST_PICTURES:
            raise Unreadable(
                translatable("This file's pictures come to over {size} MB. Split the file.").format(
                    size=LARGEST_PICTURES // 2**20
                )
            )
        return jpeg

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
