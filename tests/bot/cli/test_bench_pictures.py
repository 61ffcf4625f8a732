from bot.bench.load.players import Traffic
from bot.bench.loopback.stand_in import Exchange
from bot.bench.loopback.world import Channel

BATTLE, PICTURE = {"content": "### ⚔️ Battle at E4"}, {"battle.jpg": 1}


def test_a_battles_picture_may_come_late_but_must_be_no_older_than_its_text():
    traffic = Traffic([Exchange(channel := Channel(1, 1), patience=3)])

    def counted():
        return [traffic.battle_pictures()[key] for key in ("posts", "late", "left_out")]

    channel.post(BATTLE, PICTURE)
    assert counted() == [1, 0, 0]
    post = channel.post(BATTLE, {})
    assert counted() == [2, 0, 1]
    channel.edit(post.id, {"attachments": [{}]}, PICTURE)
    assert counted() == [2, 1, 0]
    channel.edit(post.id, BATTLE, {})
    assert counted() == [2, 0, 1]
    channel.edit(post.id, BATTLE, PICTURE)
    assert counted() == [2, 0, 0]
