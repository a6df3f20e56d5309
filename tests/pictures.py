"""Draw pictures of mazes as other programs do."""

import io

import numpy as np
from PIL import Image


def encoded(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def picture_of(rows):
    colors = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 0, 255), "G": (255, 0, 0)}
    return Image.fromarray(np.array([[colors[c] for c in row] for row in rows], np.uint8))
