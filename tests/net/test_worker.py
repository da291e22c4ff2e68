import asyncio
import threading

from net.worker import Worker


async def test_a_quick_job_waits_for_a_running_one_though_the_job_between_was_cancelled():
    worker, release, order = Worker("test"), threading.Event(), []

    def slow():
        release.wait()
        order.append("slow")

    running = asyncio.create_task(worker.run(slow))
    cancelled = asyncio.create_task(worker.run(lambda: order.append("cancelled")))
    await asyncio.sleep(0)
    cancelled.cancel()
    await asyncio.wait([cancelled])
    asyncio.get_running_loop().call_soon(release.set)
    await worker.run(lambda: order.append("quick"), quick=True)
    await running
    await worker.close()
    assert order == ["slow", "quick"]
