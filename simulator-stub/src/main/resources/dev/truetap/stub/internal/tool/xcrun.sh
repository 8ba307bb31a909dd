# The stand-in for xcrun simctl.

runner_id=com.callstack.agentdevice.runner.uitests.xctrunner

# STATUS DOMAIN CODE LINE...
refuse() {
  status=$1 domain=$2 code=$3
  shift 3
  fail "$status" \
    "An error was encountered processing the command (domain=$domain, code=$code):" "$@"
}

refuse_state() {
  refuse 149 com.apple.CoreSimulator.SimError 405 "Unable to $1 in current state: $state"
}

fault_exit() {
  refuse "$fault_status" NSPOSIXErrorDomain "$fault_status" "scripted fault on line $fault_line"
}

usage() {
  fail 117 "Usage: simctl $command $1"
}

json_text() {
  printf '%s' "$1" | sed 's/[\\"]/\\&/g'
}

list_json() {
  printf '{\n  "devices" : {\n    "com.apple.CoreSimulator.SimRuntime.iOS-18-5" : ['
  folder=$(json_text "$root")
  separator=
  for each in $udids; do
    find_device "$each" || continue
    [ -z "$only_booted" ] || [ "$state" = Booted ] || continue
    case $name in *[\\\"]*) name=$(json_text "$name") ;; esac
    printf '%s\n      {\n' "$separator"
    printf '        "%s" : "%s",\n' dataPath "$folder/devices/$udid" udid "$udid" name "$name" \
      deviceTypeIdentifier com.apple.CoreSimulator.SimDeviceType.iPhone-14 state "$state"
    printf '        "isAvailable" : true\n      }'
    separator=,
  done
  printf '\n    ]\n  }\n}\n'
}

list_text() {
  printf '== Devices ==\n-- iOS 18.5 --\n'
  for each in $udids; do
    find_device "$each" || continue
    [ -z "$only_booted" ] || [ "$state" = Booted ] || continue
    printf '    %s (%s) (%s)\n' "$name" "$udid" "$state"
  done
}

list() {
  format=list_text only_booted=
  for word; do
    case $word in
      -j | --json) format=list_json ;;
      booted) only_booted=1 ;;
    esac
  done
  $format
}

spawn() {
  [ "$state" = Booted ] || refuse 149 com.apple.CoreSimulator.SimError 405 \
    'Process spawn via launchd failed because device is not booted.'
  case $1 in
    /usr/bin/curl | curl) shift ;;
    log | notifyutil)
      in_java "$@"
      return
      ;;
    *) refuse 2 NSPOSIXErrorDomain 2 'The stub can spawn only curl, log and notifyutil.' ;;
  esac
  if [ -f "$device/detour" ] && read -r port inner <"$device/detour"; then
    # -q works only as the very first argument.
    first=
    case $1 in -q | --disable) first=$1 && shift ;; esac
    set -- $first --connect-to ":$port:127.0.0.1:$inner" "$@"
  fi
  [ "$fault_when" = after ] || exec curl "$@"
  curl "$@"
}

app_container() {
  app=$device/apps/$1
  case $1 in '' | .* | */*) app= ;; esac
  [ -d "$app" ] || refuse 2 NSPOSIXErrorDomain 2 'No such file or directory'
  case ${2:-app} in
    app) printf '%s\n' "$app/Stub.app" ;;
    data) mkdir -p "$app/data" && printf '%s\n' "$app/data" ;;
    *) usage '<device> <app bundle identifier> [app | data]' ;;
  esac
}

terminate_runner() {
  end_runner || refuse 3 NSPOSIXErrorDomain 3 \
    "Simulator device failed to terminate $runner_id." 'found nothing to terminate'
}

# Runs a subcommand, or a spawned program, in Java.
in_java() {
  keep_input=1
  [ "$fault_when" = after ] || exec_java simctl "$@"
  (exec_java simctl "$@")
}

# Records until SIGINT. The movie has no frames. As on a Mac, a recorder that ends in any other way
# leaves an empty file, and blocks the next recording until the device is shut down.
record_video() {
  [ "$1" = recordVideo ] && [ $# -ge 2 ] || usage '<device> recordVideo [<options>] <file>'
  force=
  for file; do
    [ "$file" != --force ] || force=1
  done
  [ -n "$force" ] || [ ! -e "$file" ] || refuse 17 NSPOSIXErrorDomain 17 "File exists: $file"
  [ ! -f "$device/recording" ] || refuse 16 NSPOSIXErrorDomain 16 'Host recording is already in progress'
  (: >"$file") 2>/dev/null || refuse 2 NSPOSIXErrorDomain 2 "Cannot write to $file"
  : >"$device/recording"
  stopped=
  trap 'stopped=1' INT
  echo 'Recording started' >&2
  while [ -z "$stopped" ] && [ -f "$device/recording" ]; do sleep 0.1; done
  [ -n "$stopped" ] || refuse 149 com.apple.CoreSimulator.SimError 405 'The device was shut down.'
  printf '\0\0\0\024ftypqt  \0\0\0\0qt  \0\0\0\010moov' >"$file"
  rm -f "$device/recording"
  printf 'Recording completed. Writing to disk.\n\nWrote video to: %s\n' "$file"
}

on_booted_device() {
  case $command:$# in
    listapps:0 | pbpaste:0 | push:2) ;;
    *:0 | listapps:* | pbpaste:* | push:*) usage '<device> <arguments>' ;;
  esac
  [ "$state" = Booted ] || refuse_state lookup
  case $command:$1 in
    get_app_container:*) app_container "$@" ;;
    "terminate:$runner_id") terminate_runner ;;
    io:*) record_video "$@" ;;
    getenv:SIMULATOR_HOST_HOME) printf '%s\n' "$root" ;;
    getenv:*) echo "'$1' not found" >&2 ;;
    *) in_java "${variant:-$command}" "$@" ;;
  esac
}

perform() {
  case $command in
    list) list "$@" ;;
    boot)
      [ "$state" != Booted ] || refuse_state 'boot device'
      boot_device
      ;;
    bootstatus)
      [ "$state" = Booted ] || [ "$1" = -b ] || refuse_state 'monitor boot status'
      [ "$state" = Booted ] || boot_device
      await_boot
      printf 'Monitoring boot status for %s (%s).\nFinished\n' "$name" "$udid"
      ;;
    shutdown)
      [ "$state" = Booted ] || refuse_state 'shutdown device'
      end_runner
      : >"$device/processes.json"
      rm -f "$device/booting" "$device/recording"
      set_state Shutdown
      ;;
    erase)
      [ "$state" != Booted ] || refuse_state 'erase contents and settings'
      in_java erase
      ;;
    spawn) spawn "$@" ;;
    *) on_booted_device "$@" ;;
  esac
}

case $1 in
  simctl) shift ;;
  --version) echo 'xcrun version 70 (Truetap stub).' && exit ;;
  stub-adopt)
    # From "serve": makes that process the device's runner.
    find_device "$2" || fail 148 "Invalid device: $2"
    end_runner
    set_state Booted
    claim_device "$3"
    exit
    ;;
  *) fail 72 "xcrun: error: unable to find utility \"$1\", not a developer tool or in PATH" ;;
esac

[ $# -ge 1 ] || fail 117 'Usage: simctl <subcommand> ...'

# The real recorder takes SIGINT even from a parent that ignores it. A shell cannot, so it starts
# again behind a program that can undo that.
if [ "$1" = io ] && [ -z "$TRUETAP_STUB_TAKES_SIGINT" ]; then
  export TRUETAP_STUB_TAKES_SIGINT=1
  if env --default-signal=INT true 2>/dev/null; then
    exec env --default-signal=INT /bin/sh "$0" simctl "$@"
  elif command -v perl >/dev/null; then
    exec perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' /bin/sh "$0" simctl "$@"
  fi
fi

command=$1 variant=
shift
case $command in
  list) take_any_fault simctl list ;;
  boot | bootstatus | shutdown | spawn | launch | terminate | install | uninstall | openurl | \
    get_app_container | privacy | keychain | location | addmedia | listapps | ui | status_bar | \
    push | pbpaste | getenv | io | erase)
    while :; do
      case $command:$1 in
        launch:--terminate-running-process) variant=relaunch ;;
        launch:-* | spawn:-*) ;;
        *) break ;;
      esac
      shift
    done
    [ $# -ge 1 ] || usage '<device> ...'
    find_device "$1" || fail 148 "Invalid device: $1"
    shift
    take_fault simctl "$command"
    [ "$fault_action" != confirm ] || variant=confirmurl
    ;;
  *) fail 1 "Unrecognized subcommand: $command" ;;
esac

fire_fault before
perform "$@"
outcome=$?
fire_fault after
exit "$outcome"
