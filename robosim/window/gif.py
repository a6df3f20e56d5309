"""Write a looping GIF a frame at a time, so that memory does not grow with its length."""

from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255
"""The index that lets the frame before show through."""


class GifWriter:
    def __init__(self, file: BinaryIO, samples: list[Image.Image]) -> None:
        """One palette, made from some sample frames, serves them all."""
        w, h = samples[0].size
        strip = Image.new("RGB", (w, h * len(samples)))
        for n, sample in enumerate(samples):
            strip.paste(sample, (0, n * h))
        self._palette = strip.quantize(_CLEAR, Image.Quantize.FASTOCTREE)
        self._file = file
        self._shown: Image.Image | None = None
        blank = Image.new("P", (w, h))
        colors = self._palette.getpalette() or []
        blank.putpalette(colors + [0] * (3 * 256 - len(colors)))
        file.write(
            b"".join(GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})[0])
        )

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        change = ImageChops.difference(frame, self._shown) if self._shown else None
        box = (change.getbbox() or (0, 0, 1, 1)) if change else (0, 0, *frame.size)
        part = frame.crop(box).quantize(palette=self._palette, dither=Image.Dither.NONE)
        if change:
            red, green, blue = map(np.asarray, change.crop(box).split())
            part.paste(_CLEAR, mask=Image.fromarray((red | green | blue) == 0))
        settings = {"duration": milliseconds, "transparency": _CLEAR, "disposal": 1}
        self._file.write(b"".join(GifImagePlugin.getdata(part, box[:2], **settings)))
        self._shown = frame

    def finish(self) -> None:
        self._file.write(b";")
