TRANSPORTS_TO_TRY = ["lines", "pb"]


def test_an_idle_player_is_warned_and_then_moved_for(world):
    _, second = world.match(clock=60)
    world.advance(44.9)
    assert not second.heard("TURN_WARNING")
    world.advance(15)
    assert second.heard("TURN_WARNING") == [{"seat": 0, "seconds": 15}]
    assert second.update["version"] == 0
    world.advance(0.2)
    assert (second.update["version"], second.update["made_by"]) == (1, "clock")


def test_each_move_gets_the_whole_time(world):
    first, second = world.match(clock=60)
    world.advance(59)
    first.move()
    world.advance(59)
    assert second.update["version"] == 1


def test_a_suspension_stops_the_clock_and_gives_no_time_back(world):
    first, _ = world.match(clock=60)
    world.advance(20)
    first.drop()
    world.advance(100)
    assert world.rejoin(first).last("PRESENCE")["move_in"] == 40


def test_leaving_and_returning_over_and_over_does_not_hold_up_the_match(world):
    first, second = world.match(clock=60)
    for seconds_away in 20, 70:
        assert second.update["version"] == 0
        first.drop()
        world.advance(seconds_away)
        first = world.rejoin(first)
    assert (second.update["version"], second.update["made_by"]) == (1, "clock")


def test_downtime_costs_nobody_time(world):
    table = world.match(clock=60)
    world.advance(50)
    world.crash(downtime=3600)
    first, _ = [world.rejoin(player) for player in table]
    assert first.last("PRESENCE")["move_in"] == 60


def test_with_no_clock_anyone_may_start_one_after_five_minutes(world):
    idler, other = world.match()
    world.advance(299)
    assert other.refused("START_CLOCK") == "NOT_ALLOWED"
    world.advance(1)
    other.ask("START_CLOCK")
    assert idler.last("PRESENCE")["move_in"] == 60
    world.advance(60)
    assert other.update["made_by"] == "clock"

    other.move("F")
    assert idler.to_move
    assert idler.types[-1] == "PRESENCE"
    assert idler.last("PRESENCE")["move_in"] == 60
    idler.move()
    world.play([other])
    version = idler.update["version"]
    world.advance(200)
    assert idler.to_move and idler.update["version"] == version
