from typing import Any

from django.core.management import BaseCommand, CommandError

from ops import doctor


class Command(BaseCommand):
    help = "Checks the site, its model and what it connects to, and says how to fix each fault."
    requires_system_checks = ()  # it reports those faults itself, beside the others

    def handle(self, *args: Any, **options: Any) -> None:
        styles = {"ok": self.style.SUCCESS, "warning": self.style.WARNING, "fault": self.style.ERROR}
        faults = 0
        for finding in doctor.everything():
            self.stdout.write(f"{styles[finding.status](finding.status.ljust(8))} {finding.name}: {finding.detail}")
            if finding.fix:
                self.stdout.write(f"{'':8} {finding.fix}")
            faults += finding.status == "fault"
        if faults:
            raise CommandError(f"{faults} to fix.")
