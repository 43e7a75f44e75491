from tests.soak import trouble


def test_a_sample_of_seeded_games_end_with_every_invariant_kept():
    assert [report for seed in range(60) if (report := trouble(seed))] == []
