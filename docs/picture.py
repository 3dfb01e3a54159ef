#!/usr/bin/env python3
"""Makes docs/gridhall.png by playing on a real server over telnet.

    cargo build && python3 docs/picture.py target/debug/gridhall

It needs pyte, Pillow and the fonts DejaVu Sans Mono and Noto Sans CJK.
"""

import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 80, 24
CELL = (9, 17)
PADDING, GUTTER = 10, 8
INK, PAPER = "#d8dee9", "#16191f"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 15) for weight in ("", "-Bold")]
CHINESE = ImageFont.truetype("NotoSansCJK-Regular.ttc", 16)
# The top and bottom of each block, as shares of a cell.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}
IAC, WILL, SB, SE, TERMINAL_TYPE, WINDOW_SIZE = 255, 251, 250, 240, 24, 31


class Player:
    """A telnet client with a screen."""

    def __init__(self, port: int, name: str) -> None:
        self.link = socket.create_connection(("127.0.0.1", port), timeout=0.4)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.link.sendall(
            bytes([IAC, WILL, WINDOW_SIZE, IAC, SB, WINDOW_SIZE, 0, COLUMNS, 0, ROWS, IAC, SE])
            + bytes([IAC, WILL, TERMINAL_TYPE, IAC, SB, TERMINAL_TYPE, 0, *b"xterm-256color", IAC, SE])
        )
        self.press("").choose("Settings").choose("Name").press(f"{name}\r", "q")

    def press(self, *bursts: str) -> "Player":
        """Sends each burst of keys, and reads until the server is quiet and not thinking."""
        for keys in bursts:
            self.link.sendall(keys.encode())
            while True:
                try:
                    self.stream.feed(self.link.recv(1 << 16))
                except TimeoutError:
                    if not any("thinking" in line for line in self.screen.display):
                        break
        return self

    def choose(self, text: str) -> "Player":
        row, line = next((row, line) for row, line in enumerate(self.screen.display) if text in line)
        return self.press(f"\x1b[<0;{line.index(text) + 1};{row + 1}M")

    def picture(self) -> Image.Image:
        self.press("")
        image = Image.new("RGB", (COLUMNS * CELL[0] + 2 * PADDING, ROWS * CELL[1] + 2 * PADDING), PAPER)
        pen = ImageDraw.Draw(image)
        for row in range(ROWS):
            for column in reversed(range(COLUMNS)):
                cell = self.screen.buffer[row][column]
                colours = [colour(cell.fg, INK), colour(cell.bg, PAPER)]
                ink, paper = reversed(colours) if cell.reverse else colours
                x, y = PADDING + column * CELL[0], PADDING + row * CELL[1]
                pen.rectangle((x, y, x + CELL[0] - 1, y + CELL[1] - 1), paper)
                if cell.data in BLOCKS:
                    top, bottom = (y + round(share * CELL[1]) for share in BLOCKS[cell.data])
                    pen.rectangle((x, top, x + CELL[0] - 1, bottom - 1), ink)
                elif cell.data and ord(cell.data[0]) >= 0x3000:
                    pen.text((x, y - 4), cell.data, ink, CHINESE)
                else:
                    pen.text((x, y), cell.data, ink, FONTS[cell.bold])
        return image


def colour(name: str, default: str) -> str:
    return default if name == "default" else f"#{name}"


def scenes(port: int) -> list[Image.Image]:
    ann, bo, chen, dara = (Player(port, name) for name in ("ann", "bo", "chen", "dara"))
    bo.press("/", "chen", "\r", "\r", "d", "\r")
    chen.press("y")
    players = (bo, chen) if "Your move" in "".join(bo.press("").screen.display) else (chen, bo)
    for ply, steps in enumerate(["", "w", "wd", "sd", "sss", "sa", "wa", "wwd", "aw", "ssaa", "ddds", "wwww"]):
        players[ply % 2].press(steps + "\r")
    dara.press("t", "anyone for a maze race?\r")
    lobby, gomoku = ann.press("2", "q").picture(), players[0].picture()
    mines = dara.choose("Minesweeper").press("3\r", *["iiii"] * 40, "p").picture()
    sudoku = ann.choose("Sudoku").press("\r", "i", "i").picture()
    return [lobby, sudoku, mines, gomoku]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.argv[1], "serve", "--ssh", "127.0.0.1:0", "--tcp", "127.0.0.1:0", "--data-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                announced = next(line for line in server.stdout if line.startswith("tcp listening"))
                pictures = scenes(int(announced.rsplit(":", 1)[1]))
            finally:
                server.terminate()
    width, height = (side + GUTTER for side in pictures[0].size)
    sheet = Image.new("RGB", (2 * width - GUTTER, 2 * height - GUTTER), "#3b4252")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % 2 * width, index // 2 * height))
    sheet.quantize(128, Image.Quantize.FASTOCTREE).save(Path(__file__).with_name("gridhall.png"), optimize=True)


if __name__ == "__main__":
    main()
