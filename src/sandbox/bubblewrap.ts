import type { Place, Policy } from "./policy.ts";

/** Where bubblewrap tells the id of the process group that it starts. */
export const INFO_FD = 4;

// None is newer than 0.8. The processes end with their namespace, and without capabilities no mount can be undone.
const APART =
  "--unshare-user --unshare-pid --unshare-ipc --new-session --die-with-parent --cap-drop ALL".split(" ");

export function bubblewrapArguments({ places, links, network }: Policy, cwd: string): string[] {
  return [
    ...APART,
    ...(network ? [] : ["--unshare-net"]),
    ...["--info-fd", String(INFO_FD), "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ...places.flatMap(mountOf),
    ...links.flatMap(({ path, target }) => ["--symlink", target, path]),
    ...["--chdir", cwd, "--"],
  ];
}

function mountOf(place: Place): string[] {
  const { path } = place;
  switch (place.is) {
    case "read":
      return ["--ro-bind", place.source, path];
    case "write":
    case "replaced":
      return ["--bind", place.source, path];
    case "hidden":
      // A socket that is only read-only can still be connected to.
      return place.isFolder ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  }
}

/** How to mend what `said` reports. Undefined `said` means that there is no bwrap. */
export function cureFor(said: string | undefined): string {
  if (said === undefined) return "Install the package bubblewrap, with apt, dnf, pacman or apk.";
  const inContainer =
    "In a container, start it with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.";
  if (/uid map|RTM_NEWADDR/.test(said))
    return `On Ubuntu, AppArmor must allow it: save \`profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }\` after the line \`abi <abi/4.0>,\` as /etc/apparmor.d/bwrap, and run \`sudo systemctl reload apparmor\`. ${inContainer}`;
  if (!/namespace|not permitted|denied/i.test(said))
    return "Mend what it reports. `routelock doctor` lists what it is given.";
  return `Allow user namespaces: \`sudo sysctl user.max_user_namespaces=15000\`, and on Debian \`kernel.unprivileged_userns_clone=1\`. ${inContainer}`;
}
