# A left-hand wall follower for the mms protocol. Like most, it never stops.
ask() { echo "$1"; read -r answer || exit; }
while true; do
    ask wallLeft
    [ "$answer" = false ] && ask turnLeft
    while ask wallFront; [ "$answer" = true ]; do ask turnRight; done
    ask moveForward
done
