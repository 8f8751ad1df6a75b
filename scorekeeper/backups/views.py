import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import OperationalError
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from games.messages import Text
from scorekeeper.backups import automatic, files
from scorekeeper.backups.files import BackupError
from scorekeeper.backups.restore import restore as restore_backup
from scorekeeper.clubs import actions, organisers
from scorekeeper.web import uploads
from scorekeeper.web.access import organiser_required

DOWNLOADED = Text("action.backup_downloaded", "Downloaded a backup.")
RESTORED = Text("action.backup_restored", "Restored a backup.")


@organiser_required
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "possible": files.is_possible(),
        "backups": automatic.listed(),
        "large_pass": uploads.large_pass(),
    }
    return render(request, "backups/index.html", context)


@organiser_required
@require_GET
def download(request: HttpRequest) -> HttpResponseBase:
    if not files.is_possible():
        return redirect("backups:index")
    # A full disk is a good moment to take a backup away, so the log must not stand in the way.
    with suppress(OperationalError):
        actions.record(request.user, DOWNLOADED())
    # The response closes this file, and Windows can delete no named file before then.
    sent = tempfile.TemporaryFile()  # noqa: SIM115
    with tempfile.TemporaryDirectory() as scratch:
        backup = Path(scratch, "backup")
        files.write(files.live_database(), backup)
        with backup.open("rb") as file:
            shutil.copyfileobj(file, sent)
    sent.seek(0)
    return FileResponse(
        sent, as_attachment=True, filename=files.suggested_name(), content_type="application/octet-stream"
    )


@organiser_required
@require_POST
def restore(request: HttpRequest) -> HttpResponseBase:
    name = request.user.get_username()
    try:
        with _chosen(request) as backup:
            restore_backup(backup)
    except BackupError as error:
        messages.error(request, str(error))
        return redirect("backups:index")
    # The backup has its own organisers and sessions, and whoever restored it must not be shut out.
    logout(request)
    namesake = organisers.named(name)
    login(request, namesake if namesake and namesake.is_active else organisers.owner())
    actions.record(request.user, RESTORED())
    messages.success(request, _("The backup is restored. What it replaced is first in the list below."))
    return redirect("backups:index")


def _chosen(request: HttpRequest) -> IO[bytes]:
    if upload := request.FILES.get("file"):
        return upload.open("rb")
    if name := request.POST.get("name"):
        for backup in automatic.listed():
            if backup.path.name == name:
                return backup.path.open("rb")
        raise Http404
    raise BackupError(_("Choose a backup file first."))
