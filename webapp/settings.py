"""How this site was started."""

import ipaddress
import os
from dataclasses import dataclass, field
from pathlib import Path

_VIRTUAL_ADAPTERS = "docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "hyper-v", "vmware"


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    database_url: str | None = None  # None: nothing is stored, and the lecture features remain
    hosted: bool = False  # behind a hosting platform's HTTPS proxy
    secret_key: str | None = field(default=None, repr=False)
    connections: int = 8  # to PostgreSQL, for each worker

    @property
    def local_url(self) -> str:
        return self._url("127.0.0.1" if self._address.is_unspecified else self.host)

    @property
    def is_loopback(self) -> bool:
        return self._address.is_loopback

    @property
    def network_url(self) -> str | None:
        """Where other devices can reach this server, if they can."""
        if not self._address.is_unspecified:
            return None if self.is_loopback else self.local_url
        address = _network_address()
        return self._url(address) if address else None

    @property
    def _address(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
        return ipaddress.ip_address(self.host)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def database_url(data_dir: str | None, hosted: bool = False) -> str | None:
    """A hosting platform wipes its disk, so there only a place that was named is used."""
    import platformdirs

    if url := os.environ.get("DATABASE_URL"):
        return url
    named = data_dir or os.environ.get("MAZETRACE_DATA_DIR")
    if hosted and not named:
        return None
    folder = Path(named).expanduser() if named else platformdirs.user_data_path("mazetrace", False)
    return f"sqlite:///{folder.resolve() / 'mazetrace.sqlite3'}"


def _network_address() -> str | None:
    import ifaddr

    adapters = sorted(
        ifaddr.get_adapters(), key=lambda a: a.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
    )
    addresses = (
        ipaddress.ip_address(ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)
    )
    return next((str(a) for a in addresses if not a.is_loopback and not a.is_link_local), None)
