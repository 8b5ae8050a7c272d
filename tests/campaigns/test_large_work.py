import gc

from campaigns.large_work import NEVER, large_work


def test_full_collections_wait_until_the_last_large_request_has_ended():
    usual, first, second = gc.get_threshold(), large_work(), large_work()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert gc.get_threshold() == (*usual[:2], NEVER)
    second.__exit__(None, None, None)
    assert gc.get_threshold() == usual
