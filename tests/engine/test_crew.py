import threading

import pytest

from signaling_games.engine.crew import Crew


@pytest.mark.parametrize("threads", [1, 2, 3, 50])
@pytest.mark.parametrize("n_jobs", [1, 2, 7, 200])
def test_each_job_is_done_once(threads, n_jobs):
    done = []
    with Crew(threads) as crew:
        crew.do_all(done.append, range(n_jobs))
        assert sorted(done) == list(range(n_jobs))


def test_a_thread_that_is_through_takes_over_the_jobs_of_one_that_is_held_up():
    others_are_done, done = threading.Event(), []

    def work(job):
        if job == 0:
            assert others_are_done.wait(60)
        done.append(job)
        if len(done) == 5:
            others_are_done.set()

    with Crew(2) as crew:
        crew.do_all(work, range(6))
    assert done[-1] == 0


@pytest.mark.parametrize("failing", [0, 1])
def test_an_error_on_either_thread_reaches_the_caller(failing):
    both_at_work = threading.Barrier(2)

    def work(job):
        both_at_work.wait(60)
        if job == failing:
            raise IndexError("from a rule")

    with Crew(2) as crew, pytest.raises(IndexError, match="from a rule"):
        crew.do_all(work, range(2))
