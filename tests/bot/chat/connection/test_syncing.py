from bot.chat.connection.registration import differ


async def test_the_commands_are_registered_only_when_discords_list_is_another(server):
    def syncs():
        return sum(request.method == "PUT" for request in server.requests)

    await server.restart()
    assert syncs() == 1
    await server.bot.http.bulk_upsert_global_commands(server.bot.application_id, [{"name": "old", "description": "a"}])
    await server.restart()
    assert syncs() == 3


def test_what_discord_adds_or_leaves_out_is_no_change_but_a_bound_of_zero_is():
    option = {"name": "days", "type": 4, "description": "a"}
    ours = {"name": "away", "nsfw": False, "integration_types": None, "options": [option | {"required": False}]}
    theirs = {"name": "away", "id": "1", "version": "2", "integration_types": [0], "options": [option]}
    assert not differ([ours, {"name": "map", "options": []}], [{"name": "map", "name_localizations": None}, theirs])
    for change in ({"min_value": 0}, {"required": True}, {"description": "b"}):
        changed = theirs | {"options": [option | change]}
        assert differ([ours], [changed])
        assert differ([changed], [ours])
