# Sourced in the guest: the Pi's radio, and two more in network namespaces, for a phone and for the router at home.

PHONE="ip netns exec phone"
HOME_ROUTER="ip netns exec home"

# The Pi has wlan0, and knows the network at home, whose router is off.
plug_in_the_radios() {
    modprobe mac80211_hwsim radios=3
    ip netns add phone
    ip netns add home
    iw phy phy1 set netns name phone
    iw phy phy2 set netns name home
    install -D -m 600 /dev/stdin /run/NetworkManager/system-connections/home.nmconnection <<EOF
[connection]
id=home
type=wifi
[wifi]
ssid=home
[ipv4]
method=manual
address1=192.168.1.20/24
[ipv6]
method=disabled
EOF
}

switch_on_the_router() {
    printf 'network={\nssid="home"\nmode=2\nfrequency=2412\nkey_mgmt=NONE\n}\n' >/run/home.conf
    $HOME_ROUTER wpa_supplicant -B -i wlan2 -c /run/home.conf
}

# join NAME PASSWORD. The phone would take WPA3 or TKIP too, and its log says what it got.
join() {
    [[ ! -f /run/phone.pid ]] || { kill "$(</run/phone.pid)" && while [[ -f /run/phone.pid ]]; do sleep 0.2; done; }
    printf 'network={\nssid="%s"\npsk="%s"\nscan_freq=2437\nkey_mgmt=SAE WPA-PSK\nieee80211w=1\n}\n' "$1" "$2" >/run/phone.conf
    : >/run/phone.log
    $PHONE wpa_supplicant -B -i wlan1 -c /run/phone.conf -P /run/phone.pid -f /run/phone.log
}

# Prints the lease.
ask_for_an_address() {
    install /dev/stdin /dev/shm/leased <<'EOF'
#!/bin/sh
[ "$1" != bound ] || { ip address add "$ip/$mask" dev "$interface" && env; }
EOF
    $PHONE busybox udhcpc --interface wlan1 --foreground --quit --now --retries 20 --timeout 1 --script /dev/shm/leased
}

# Prints those of the places, as ADDRESS/PORT, that the phone can connect to.
within_reach() {
    local place
    for place; do
        if $PHONE timeout 3 bash -c ": </dev/tcp/$place" 2>/dev/null; then echo "$place"; fi
    done
}

# To the router, with routes both ways and forwarding on, as Docker would leave it. Only the table's rules are in the way.
plug_in_a_cable() {
    ip link add cable up type veth peer name cable netns home
    ip address add 192.168.2.20/24 dev cable
    $HOME_ROUTER ip -batch - <<EOF
link set cable up
address add 192.168.2.1/24 dev cable
route add default via 192.168.2.20
EOF
    $PHONE ip route add default via 192.168.73.1
    echo 1 >/proc/sys/net/ipv4/ip_forward
}
