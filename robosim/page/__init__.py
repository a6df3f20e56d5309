"""A replay as a web page: one file that needs no server and no network.

Python visits each moment of the replay and notes what is shown there. The scripts in `static` only
look those notes up and paint them.
"""

from robosim.page.document import PageFile, player_assets, replay_element, replay_page

__all__ = ["PageFile", "player_assets", "replay_element", "replay_page"]
