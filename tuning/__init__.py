"""The programs that tune the computer players by self-play. They are not shipped, and the bot never imports them."""
