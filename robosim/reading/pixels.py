"""Decode a picture into its tones, and tell its two main colours from marks in other colours."""

import io
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.model import check_size

if TYPE_CHECKING:
    from PIL.Image import Image

Mask = NDArray[np.bool_]
Plane = NDArray[np.uint8]
"""A number for each pixel, indexed [y, x]."""

_SAVED_PALETTE = [255, 255, 255, 0, 0, 0, 0, 170, 0, 230, 0, 0]
_TINTED, _STRONGLY_TINTED = 22, 55
"""How far a colour must be from the main ones to be a mark, in Cb and Cr as JPEG measures them."""


@dataclass(frozen=True)
class Picture:
    tone: Plane
    """From 0 for the picture's own dark to 255 for its own light."""
    tint: Plane
    """How far each pixel's colour is from grey and from the two main colours."""
    start: Mask
    goal: Mask
    saved_by_robosim: bool = False
    is_lossy: bool = False
    dark_is_like_a_start: bool = False
    """Whether the dark one of the main colours is green or blue."""

    def ink(self, light_walls: bool) -> Plane:
        """From 0 for the tone of the floor to 255 for the tone of the walls."""
        return self.tone if light_walls else ~self.tone

    def without_marks(self, ink: Plane) -> Plane:
        """Coloured marks become floor. JPEG smears a little colour onto walls; those stay."""
        if not self.tint.any():
            return ink
        unmarked = ink.copy()
        unmarked[(self.tint > _STRONGLY_TINTED) | self.start | self.goal] = 0
        unmarked[(self.tint > _TINTED) & (ink < 200)] = 0
        return unmarked


def decode(data: bytes) -> Picture:
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as image:
            check_size(*image.size)
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode == "P" and image.getpalette() == _SAVED_PALETTE:
                return _saved_picture(np.asarray(image))
            is_lossy = image.format in ("JPEG", "MPO", "WEBP")
            planes = _planes(image)
    except WorldError:
        raise
    except Image.DecompressionBombError:
        raise WorldError("the picture is over the limit of 50,000,000 pixels.") from None
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise WorldError(f"the picture is damaged or of an unknown kind ({error}).") from None
    return _with_marks(planes, is_lossy)


def histogram(plane: Plane) -> NDArray[np.intp]:
    """How many pixels have each value."""
    pieces = np.array_split(plane.ravel(), plane.size // 1_000_000 + 1)
    counts: NDArray[np.intp] = np.sum([np.bincount(p, minlength=256) for p in pieces], axis=0)
    return counts


def _saved_picture(indexes: Plane) -> Picture:
    """The palette of a picture that robosim saved is floor, wall, start and goal, in that order."""
    tone = np.where(indexes == 1, np.uint8(0), np.uint8(255))
    return Picture(
        tone, np.zeros(tone.shape, np.uint8), indexes == 2, indexes == 3, saved_by_robosim=True
    )


def _planes(image: "Image") -> list[Plane]:
    """The brightness as seen on white paper, and then Cb and Cr if there may be colour."""
    from PIL import Image

    if image.mode.startswith(("I", "F")):
        values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
        values -= values.min()
        if not values.any():
            return [np.full(values.shape, 255, np.uint8)]
        values /= values.max() / 255
        return [np.rint(values, out=values).astype(np.uint8)]
    if image.mode in ("1", "L") and not image.has_transparency_data:
        return [np.asarray(image.convert("L"))]
    planes = np.empty((3, image.height, image.width), np.uint8)
    step = 1_000_000 // image.width + 1  # A strip at a time needs far less memory.
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        if strip.has_transparency_data:
            paper = Image.new("RGBA", strip.size, "white")
            strip = Image.alpha_composite(paper, strip.convert("RGBA"))
        colours = np.asarray(strip.convert("RGB").convert("YCbCr"))
        planes[:, top : top + step] = np.moveaxis(colours, 2, 0)
    return list(planes)


def _stretched(brightness: Plane, tint: Plane) -> Plane:
    counts = histogram(brightness) - histogram(brightness[tint > _TINTED])
    shades = np.flatnonzero(counts)
    if not len(shades) or (shades[-1] - shades[0] < 16 and len(shades) != 2):
        return np.where(brightness < 128, np.uint8(0), np.uint8(255))
    # A few stray pixels do not decide what is dark and what is light.
    dark, light = np.searchsorted(counts.cumsum(), np.array([0.004, 0.996]) * counts.sum())
    if light - dark < 16:
        dark, light = shades[0], shades[-1]
    table = np.interp(np.arange(256), (dark, light), (0, 255)).round().astype(np.uint8)
    return table[brightness]


def _with_marks(planes: list[Plane], is_lossy: bool) -> Picture:
    """Find each pixel's tint, and the pixels of the start and of the goals."""
    if all(plane.min() > 120 and plane.max() < 136 for plane in planes[1:]):
        nowhere = np.zeros(planes[0].shape, bool)
        no_tint = nowhere.view(np.uint8)
        return Picture(_stretched(planes[0], no_tint), no_tint, nowhere, nowhere, is_lossy=is_lossy)
    brightness, cb, cr = planes
    # A colour is a complex number here: Cb is its real part, Cr its imaginary part, and grey is 0.
    colours = np.add.outer(np.arange(-128, 128), 1j * np.arange(-128, 128))
    sample = np.random.default_rng(0).integers(brightness.size, size=20_000)
    sampled = colours[cb.flat[sample], cr.flat[sample]]
    dark, light = _main_colours(brightness.flat[sample], sampled)
    # Rescaling and JPEG make most of a thin line paler, so its true colour may be stronger.
    strongest = dark * (1 + 16 / max(abs(dark), 16))
    if is_lossy and dark:
        strengths = (sampled / dark).real
        strongest = dark * max(abs(strongest / dark), np.percentile(strengths[strengths > 0.5], 80))
    blends = ((0j, strongest), (0j, light), (dark, light))
    tints = np.min([_distance_from_blends(colours, *pair) for pair in blends], axis=0)
    # These are JPEG's formulas for red, green and blue, without the brightness.
    red, blue = 1.402 * colours.imag, 1.772 * colours.real
    green = -0.344 * colours.real - 0.714 * colours.imag
    redness = (red - np.maximum(green, blue)) * (tints > 45)

    index = cb.astype(np.uint16)
    index <<= 8
    index |= cr
    present = np.zeros(colours.size, bool)
    present[index] = True
    # Only the strongest red is a goal. A paler red shows the cells that a search explored.
    is_goal = redness > max(90, 0.7 * redness.ravel()[present].max())
    tint = tints.clip(0, 255).astype(np.uint8).ravel()[index]
    start, goal = (redness < -90).ravel()[index], is_goal.ravel()[index]
    for end in (start, goal):
        if is_lossy and np.count_nonzero(end) < 8:  # JPEG leaves specks of colour.
            end[:] = False
    is_like_a_start = abs(dark) > _TINTED and dark.imag < 0
    tone = _stretched(brightness, tint)
    return Picture(tone, tint, start, goal, is_lossy=is_lossy, dark_is_like_a_start=is_like_a_start)


def _main_colours(brightness: Plane, colours: NDArray[np.complex128]) -> tuple[complex, complex]:
    """The dark colour and the light one. Each is grey unless there is little such grey."""

    def usual(among: Mask, most_grey: float, palest: int) -> complex:
        coloured = colours[among & (np.abs(colours) > palest)]
        is_scarce = len(coloured) < 0.02 * len(colours)
        if is_scarce or len(coloured) <= (1 - most_grey) * among.sum():
            return 0j
        middle = complex(np.median(coloured.real), np.median(coloured.imag))
        # Two ends on an empty floor have two colours, and neither is a main one.
        has_same_hue = np.abs(np.angle(coloured * middle.conjugate())) < 0.5
        return middle if has_same_hue.mean() > 0.6 else 0j

    low, high = np.percentile(brightness, (0.5, 99.5))
    dark = usual(brightness < high - 0.25 * (high - low), 0.15, 6)
    # Around a picture in two colours, the white is only a margin.
    return dark, usual(brightness > low + 0.4 * (high - low), 0.85 if dark else 0.1, _TINTED)


def _distance_from_blends(
    colours: NDArray[np.complex128], first: complex, second: complex
) -> NDArray[np.float64]:
    share = ((colours - first) / (second - first or 1)).real.clip(0, 1)
    distances: NDArray[np.float64] = np.abs(colours - first - share * (second - first))
    return distances
