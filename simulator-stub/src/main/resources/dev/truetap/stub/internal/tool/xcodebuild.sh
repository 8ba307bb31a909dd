# The stand-in for xcodebuild.

fault_exit() {
  fail "$fault_status" "xcodebuild: error: scripted fault on line $fault_line" \
    '** TEST EXECUTE FAILED **'
}

use_destination() {
  case $destination in
    *id=*) wanted=${destination#*id=} ;;
    *name=*) wanted=${destination#*name=} ;;
    *) wanted= ;;
  esac
  find_device "${wanted%%,*}" || fail 70 \
    'xcodebuild: error: Unable to find a destination matching the provided destination specifier:' \
    "		{ $destination }"
  take_fault xcodebuild "$action"
}

build() {
  [ -e "$project" ] || fail 66 "xcodebuild: error: '$project' does not exist."
  [ -n "$derived" ] || fail 64 'xcodebuild: error: the stub needs -derivedDataPath.'
  case $destination in '' | generic/*) ;; *) use_destination ;; esac
  fire_fault before
  mkdir -p -- "$derived/Build/Products" &&
    cp -- "$root/runner.xctestrun" \
      "$derived/Build/Products/AgentDeviceRunner_iphonesimulator-arm64.xctestrun" || exit 65
  echo '** TEST BUILD SUCCEEDED **'
}

run_tests() {
  [ -f "$xctestrun" ] || fail 66 "xcodebuild: error: The file '$xctestrun' does not exist."
  use_destination
  echo $$ >"$device/xcodebuild.pid"
  fire_fault before
  [ "$state" = Booted ] || boot_device
  await_boot
  end_runner
  if command -v setsid >/dev/null 2>&1; then detach=setsid; fi
  echo "Test Case '-[AgentDeviceRunnerUITests.RunnerTests testCommand]' started."
  # The subshell ends at once, so the runner is nobody's child here. Its output keeps cat alive.
  (
    trap '' INT HUP
    exec_java runner "$xctestrun" $$ &
    claim_device $!
  ) 2>&1 | cat &
  relay=$!
  trap 'kill "$relay" 2>/dev/null; echo "** TEST EXECUTE INTERRUPTED **"; exit 75' INT TERM HUP
  wait "$relay"
  if [ -f "$device/runner.done" ] && [ "$(cat "$device/runner.done")" = $$ ]; then
    echo '** TEST EXECUTE SUCCEEDED **'
  else
    fail 65 'Testing failed: the test runner exited before finishing.' '** TEST EXECUTE FAILED **'
  fi
}

action= project= derived= destination= xctestrun= option=
for word; do
  case $option in
    -project) project=$word ;;
    -derivedDataPath) derived=$word ;;
    -destination) destination=$word ;;
    -xctestrun) xctestrun=$word ;;
    *) case $word in -version | build-for-testing | test-without-building) action=$word ;; esac ;;
  esac
  option=$word
done

case $action in
  -version)
    fault_text=
    take_any_fault xcodebuild version
    fire_fault before
    printf 'Xcode %s\nBuild version TruetapStub\n' "${fault_text:-16.4}"
    ;;
  build-for-testing) build ;;
  test-without-building) run_tests ;;
  *) fail 64 'xcodebuild: error: the stub knows -version, build-for-testing and test-without-building.' ;;
esac
