# Sourced by scripts/test-platforms: the packed Windows demo, under Wine.
# shellcheck shell=bash disable=SC2154,SC2329 # That script sets some variables, and `wait_for` calls functions.

# Packs the demo into `pack`, a folder with spaces and letters that no one code page has.
pack_for_wine() {
    need_native
    need_packages wine wine64
    scripts/runtime windows --profile "$profile"
    pack="$work/windows/Épée 剣 demo"
    rm -rf "$work/windows"
    "$native" --game . pack "$pack" --target windows | tail -1

    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    [ -d "$WINEPREFIX" ] || wine wineboot --init >/dev/null 2>&1
    # Rust's standard library takes its random numbers from this library, which Wine 8 lacks.
    local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$random" ] || x86_64-w64-mingw32-gcc -shared -x c - -o "$random" -lbcrypt <<'END'
#include <windows.h>
#include <bcrypt.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
    return BCryptGenRandom(NULL, buffer, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
END
    wineserver --wait
}

windows_path() { echo "Z:${1//\//\\}"; }

test_windows() {
    pack_for_wine
    local headers
    headers=$(x86_64-w64-mingw32-objdump -p "$pack/Quillon.exe")
    grep -q '^Subsystem.*(Windows GUI)' <<<"$headers" || fail "the game would open a console"
    ! grep -iE 'DLL Name: (lib|vcruntime|msvcp)' <<<"$headers" || fail "players would need that library"
    # This asks for the icon as Explorer does.
    x86_64-w64-mingw32-gcc -municode -x c - -o "$work/windows/has_icon.exe" <<'END'
#include <windows.h>
int wmain(int count, WCHAR **words) {
    HICON large = NULL, small = NULL;
    ExtractIconExW(words[1], 0, &large, &small, 1);
    return !(large && small);
}
END
    wine "$work/windows/has_icon.exe" "$(windows_path "$pack/Quillon.exe")" || fail "the game has no icon"
    check_windows_commands
    compare_fights windows wine "$pack/Quillon.exe"
}

# A designer on Windows makes a game, records it, and packs it.
check_windows_commands() (
    cd "$work/windows" || exit
    quillon() { wine "$QUILLON_RUNTIMES/windows/quillon.exe" "$@" | tr -d '\r'; }
    ending() { grep -E ' state [0-9a-f]{16}$'; }
    local game='my games\Größe 剣' fight=(sim --bot --ticks 200) expected path
    quillon new "$game" >/dev/null
    quillon --game "$game" import "$(windows_path "$pack/packed_game/assets/models/mace.glb")" --name club >/dev/null
    expected=$("$native" --game "${game//\\//}" "${fight[@]}" | ending)
    for path in "$game\\" "$game\\data\\.." "\\\\?\\$(windows_path "$PWD")\\$game"; do
        [ "$(quillon --game "$path" "${fight[@]}" --record 'Kampf ü.json' | ending)" = "$expected" ] ||
            fail "the game at $path plays differently"
    done
    ! quillon --game "$game" "${fight[@]}" --record "$game\\DATA\\Game.toml" 2>refusal.txt ||
        fail "a recording replaced a file of the game"
    grep -q 'would overwrite' refusal.txt || fail "$(cat refusal.txt)"
    quillon --game "$game" pack 'packs\für dich' --name Own >/dev/null
    [ "$(wine 'packs/für dich/Own.exe' sim --replay 'Kampf ü.json' --ticks 200 | tr -d '\r' | ending)" = "$expected" ] ||
        fail "the game that was packed on Windows plays differently"

    # A program without a console prints only if it joins that of the terminal.
    printf '%s\r\n' '@packs\plain\Own.exe --version' >version.bat
    mv 'packs/für dich' packs/plain
    script --quiet --command 'wine cmd /c version.bat' terminal.txt </dev/null >/dev/null
    grep -aq 'quillon.*[0-9]\.[0-9]' terminal.txt || fail "the packed game prints nothing in a terminal"
)

# Usage: screenshot NAME COLOURS. It fails if the screen has fewer colours.
screenshot() {
    xwdtopnm -quiet "$work/windows/Xvfb_screen0" | pamdepth -quiet 255 >"$work/windows/screen.ppm"
    pnmtopng -quiet "$work/windows/screen.ppm" >"$work/windows-$1.png"
    [ "$(ppmhist -noheader "$work/windows/screen.ppm" | wc -l)" -ge "$2" ]
}

test_windows_window() {
    pack_for_wine
    need_packages "${PICTURE_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" xvfb xdotool netpbm
    local log=$work/windows-window.log events=$work/windows/events.jsonl pid
    local saves
    saves=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Roaming)/quillon-demo
    rm -rf "$saves"
    Xvfb -displayfd 3 -screen 0 640x360x24 -nolisten tcp -noreset -fbdir "$work/windows" \
        3>"$work/windows/display" 2>/dev/null &
    # shellcheck disable=SC2064 # It is this process that must end. The server is this prefix's own.
    trap "wineserver --kill || true; kill $!" EXIT
    wait_for "a display" test -s "$work/windows/display"
    DISPLAY=:$(cat "$work/windows/display")
    export DISPLAY

    find_window() { xdotool search --onlyvisible --name "^$1\$" "${@:2}" >/dev/null 2>&1; }
    has_logged() {
        grep -q "$1" "$log" && return
        kill -0 "$pid" 2>/dev/null || fail "the game ended early: $(cat "$log")"
        return 1
    }
    has_opened() { [[ $(grep 'screen: ' "$log" | tail -1) == *"screen: $1"* ]]; }
    # Usage: press KEYS SCREEN
    press() {
        # shellcheck disable=SC2086 # There may be several keys.
        xdotool key --delay 200 $1
        wait_for "the $2 screen" has_opened "$2"
    }
    has_drawn() {
        has_logged . && find_window Quillon windowmove 0 0 windowsize 640 360 windowfocus &&
            screenshot "$1" 5000
    }
    # Usage: start SCREENSHOT
    start() {
        : >"$log"
        wine "$pack/Quillon.exe" --events "$(windows_path "$events")" >>"$log" 2>&1 &
        pid=$!
        wait_for "the title" has_logged "screen: title"
        wait_for "a picture of the title" has_drawn "$1"
    }
    has_hit() {
        xdotool key j
        grep '"kind":"hit"' "$events" | grep '"attacker":0[,}]' >/dev/null
    }

    start title
    press "Down Down Down Down Return" fight
    xdotool keydown w
    wait_for "a hit" has_hit
    xdotool keyup w
    screenshot fight 5000 || fail "the fight is not drawn"

    # The training level becomes one that saves at once.
    printf '%s\r\n' 'extends = "_courtyard"' 'fighters = [{ character = "dummy", position = [0, 0, 1] }]' \
        '[[steps]]' 'when.after = 0.1' 'name = "edited"' 'checkpoint = { position = [0, 0, 4] }' \
        >"$pack/packed_game/data/levels/training.toml"
    wait_for "a reload" has_logged "Reloaded data/levels/training.toml"
    wait_for "a save" grep -qs 'checkpoint = "edited"' "$saves/data/progress.toml"
    press Escape pause
    press "Up Return" leave
    xdotool key Return
    wait $pid || fail "the game did not end well: $(cat "$log")"
    ! grep 'not drawn properly' "$log" || fail "the driver refused something"

    # Without a save, the first choice would be New game, which asks for a difficulty.
    start continue
    press Return fight
    disown $pid
    wineserver --kill
    wineserver --wait

    # `start` opens a program as a double-click does, here without the game beside it.
    mv "$pack/Quillon.exe" "$work/windows/Alone.exe"
    wine start /unix "$work/windows/Alone.exe" >/dev/null 2>&1
    wait_for "a dialog" find_window Alone
    wait_for "a picture of the dialog" screenshot dialog 100
    echo "The screenshots are $work/windows-*.png."
}
