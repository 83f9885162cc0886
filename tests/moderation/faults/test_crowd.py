"""Twenty moderators at the real server, while a file is imported."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from django.conf import settings

from moderation.posts.models import Post
from moderation.review.models import Decision
from tests.fixtures.live import posts_file
from tests.fixtures.processes import wait_for
from tests.fixtures.servers import free_port, listens

MODERATORS, EACH, IMPORTED = 20, 8, 20_000
TOKEN = "t" * 32


def test_nobody_gets_anothers_post_and_nobody_is_turned_away(site, make_user, client_of, held_post, tmp_path):
    for _ in range(MODERATORS * (EACH + 1)):
        held_post()
    sessions = [client_of(make_user(f"moderator{n}")).session.session_key for n in range(MODERATORS)]
    port = free_port()
    site.environment["FLAGDESK_SECRET_KEY"] = settings.SECRET_KEY
    site.start("web", "--bind", f"127.0.0.1:{port}")
    wait_for(lambda: listens(port))
    urlopen(f"http://127.0.0.1:{port}/health")

    def work(session):
        headers = {
            "Cookie": f"sessionid={session}; csrftoken={TOKEN}",
            "X-CSRFToken": TOKEN,
            "HX-Request": "true",
        }
        path, body, given = "/review/", None, []
        for _ in range(EACH + 1):
            page = urlopen(Request(f"http://127.0.0.1:{port}{path}", body, headers)).read().decode()
            assert "Not saved" not in page
            given.append(re.search(r'name="seen" value="([0-9:]+)"', page)[1])
            path, body = "/review/decide/", urlencode({"seen": given[-1], "name": "accept"}).encode()
        return given

    importing = site.start("import_posts", posts_file(tmp_path, IMPORTED), "--source", "file")
    wait_for(Post.objects.filter(source="file").exists, pause=0.01)
    with ThreadPoolExecutor(MODERATORS) as pool:
        given = [seen for own in pool.map(work, sessions) for seen in own]

    assert len(set(given)) == len(given)
    assert Decision.objects.values("post").distinct().count() == Decision.objects.count() == MODERATORS * EACH
    assert importing.wait(120) == 0
    assert Post.objects.filter(source="file").count() == IMPORTED
