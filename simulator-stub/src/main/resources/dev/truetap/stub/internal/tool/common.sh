# Shared by both stand-ins. The installer puts root, java, classpath, archive and udids above this line.

fail() {
  status=$1
  shift
  printf '%s\n' "$@" >&2
  exit "$status"
}

# Sets udid, device, name and state from a UDID, a device's name or the word "booted".
find_device() {
  for udid in $udids; do
    device=$root/devices/$udid
    [ -f "$device/state" ] || continue
    read -r state <"$device/state"
    read -r name <"$device/name"
    case $1 in
      "$udid" | "$name") return 0 ;;
      booted) [ "$state" != Booted ] || return 0 ;;
    esac
  done
  return 1
}

set_state() {
  echo "$1" >"$device/state.$$" && mv -f "$device/state.$$" "$device/state"
}

# Becomes the stub's JVM, behind the command in $detach if there is one.
# The locale lets Java read arguments and paths that are not ASCII.
detach= keep_input=
exec_java() {
  [ -n "$keep_input" ] || exec </dev/null
  # A class archive is code, so only our own will do. Naming a missing one would cost the JDK's.
  sharing=-Xshare:auto
  if [ -f "$archive" ] && [ -O "$archive" ]; then sharing=-XX:SharedArchiveFile=$archive; fi
  exec $detach env LC_ALL=C.UTF-8 "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData \
    -XX:CompileThresholdScaling=8 -Xlog:disable -Xss512k -Xms24m -Xmx384m \
    "-Dtruetap.stub.$1=$udid" "$sharing" -cp "$classpath" \
    dev.truetap.stub.Main stand-in "$root" "$udid" "$@"
}

command_line() {
  if [ -d /proc/self ]; then
    tr '\0' ' ' <"/proc/$1/cmdline"
  else
    ps -ww -o args= -p "$1"
  fi 2>/dev/null
}

# Sets pid. Succeeds only if that process is this device's runner: a pid can pass to a stranger.
runner_is_up() {
  [ -f "$device/runner.pid" ] && read -r pid <"$device/runner.pid" || return 1
  case $pid in '' | *[!0-9]* | 0 | 1) return 1 ;; esac
  kill -0 "$pid" 2>/dev/null || return 1
  running=$(command_line "$pid")
  case $running in
    '') return 1 ;;
    *"-Dtruetap.stub.runner=$udid"*) return 0 ;;
  esac
  # A runner from "serve", or one about to become Java, is known by its whole command line.
  [ -f "$device/runner.args" ] && [ "$pid $running" = "$(cat "$device/runner.args")" ]
}

claim_device() {
  printf '%s %s\n' "$1" "$(command_line "$1")" >"$device/runner.args"
  echo "$1" >"$device/runner.pid"
}

# Fails if there was no runner to end.
end_runner() {
  runner_is_up || return 1
  kill -KILL "$pid" 2>/dev/null
  waited=0
  while [ "$waited" -lt 500 ] && runner_is_up; do
    sleep 0.01
    waited=$((waited + 1))
  done
  [ ! -f "$device/detour" ] || rm -f "$device/detour"
}

# Uses up the scripted fault for TOOL COMMAND, if there is one. Only a likely line costs a JVM.
fault_when= fault_action=
take_fault() {
  [ -s "$device/faults.jsonl" ] || return 0
  head -c 16777216 "$device/faults.jsonl" | awk -v tool="\"$1\"" -v command="\"$2\"" '
    /"action" *: *"clear"/ { found = 0 }
    index($0, tool) && index($0, command) { found = 1 }
    index($0, tool) && command !~ /version|slowBoot/ && (!/"command"/ || /"(\*|all|mutating)"/) { found = 1 }
    END { exit !found }' || return 0
  fault_device=$device
  read -r _ fault_line fault_when fault_action fault_status fault_seconds fault_text <<END
$( (exec_java fault "$1" "$2") | grep '^fault ')
END
  return 0
}

# For a command that names no device, the fault of any device counts.
take_any_fault() {
  for each in $udids; do
    if [ -z "$fault_when" ] && find_device "$each"; then take_fault "$1" "$2"; fi
  done
}

# Boots the device. A slow boot goes on in the background, for as long as the file "booting" exists.
boot_device() {
  (
    fault_when=
    take_fault simctl slowBoot
    [ -n "$fault_when" ] || exit 0
    echo $$ >"$device/booting"
    (
      fire_fault "$fault_when"
      [ "$(cat "$device/booting")" != $$ ] || rm -f "$device/booting"
    ) </dev/null >/dev/null 2>&1 &
  )
  set_state Booted
}

await_boot() {
  while [ -f "$device/booting" ]; do sleep 0.05; done
}

# Carries out the fault that was taken, if it belongs "before" or "after", as $1 says.
fire_fault() {
  [ "$fault_when" = "$1" ] || return 0
  printf '{"line":%s,"action":"%s","commandId":""}\n' "$fault_line" "$fault_action" \
    >>"$fault_device/fired.jsonl"
  if [ "$fault_action" != exit ] && [ "$fault_seconds" != forever ]; then
    # A second at a time, so that the wait ends with the stub's folder.
    left=${fault_seconds%.*}
    while [ "$left" -gt 0 ] && [ -d "$fault_device" ]; do
      sleep 1
      left=$((left - 1))
    done
    sleep "0.${fault_seconds#*.}"
  elif [ "$fault_action" = hang ]; then
    while [ -d "$fault_device" ]; do sleep 1; done
  fi
  case $fault_action in exit | hang) fault_exit ;; esac
}
