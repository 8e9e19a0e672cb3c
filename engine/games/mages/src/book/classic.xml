<!-- The built-in book of mages@1, frozen with it. To make a book of your own, edit a copy.
     The names and numbers are those of Gary Munnelly's Of Mages and Magic (2016, MIT licence). -->
<magic>
  <elements>
    <element name="Fire">
      <strong><element>Ice</element><element>Thunder</element></strong>
      <weak><element>Fire</element><element>Water</element><element>Earth</element></weak>
    </element>
    <element name="Ice">
      <strong><element>Water</element><element>Earth</element></strong>
      <weak><element>Ice</element><element>Fire</element><element>Thunder</element></weak>
    </element>
    <element name="Water">
      <strong><element>Fire</element><element>Earth</element></strong>
      <weak><element>Water</element><element>Ice</element><element>Thunder</element></weak>
    </element>
    <element name="Thunder">
      <strong><element>Ice</element><element>Water</element></strong>
      <weak><element>Thunder</element><element>Earth</element><element>Fire</element></weak>
    </element>
    <element name="Earth">
      <strong><element>Fire</element><element>Thunder</element></strong>
      <weak><element>Earth</element><element>Water</element><element>Ice</element></weak>
    </element>
    <element name="Normal">
      <compatible>
        <element>Fire</element><element>Ice</element><element>Water</element>
        <element>Thunder</element><element>Earth</element>
      </compatible>
    </element>
  </elements>

  <spells>
    <spell name="Fireball" type="single"><element>Fire</element>
      <effect type="attack" power="40" accuracy="100" critical_hit_prob="10"/></spell>
    <spell name="Lava Storm" type="single"><element>Fire</element>
      <effect type="attack" power="50" accuracy="100" critical_hit_prob="8"/></spell>
    <spell name="Drop Mixtape" type="single"><element>Fire</element>
      <effect type="attack" power="60" accuracy="100" critical_hit_prob="6"/></spell>
    <spell name="Flame Wave" type="group"><element>Fire</element>
      <effect type="attack" power="20" accuracy="100" critical_hit_prob="2"/></spell>
    <spell name="Blazing Salvo" type="group"><element>Fire</element>
      <effect type="attack" power="15" accuracy="100" critical_hit_prob="4"/></spell>
    <spell name="Backdraft" type="single"><element>Fire</element>
      <effect type="rebound_attack" power="90" accuracy="100" critical_hit_prob="4" rebound="50"/></spell>
    <spell name="Solar Blaze" type="single"><element>Fire</element>
      <effect type="stat_boost" stat="attack" power="1"/></spell>
    <spell name="Unmake" type="single"><element>Fire</element>
      <effect type="stat_reduce" stat="attack" power="1"/></spell>

    <spell name="Chill Strike" type="single"><element>Ice</element>
      <effect type="attack" power="40" accuracy="100" critical_hit_prob="10"/></spell>
    <spell name="Ice Breaker" type="single"><element>Ice</element>
      <effect type="attack" power="50" accuracy="100" critical_hit_prob="8"/></spell>
    <spell name="Frostbite" type="single"><element>Ice</element>
      <effect type="attack" power="60" accuracy="100" critical_hit_prob="6"/></spell>
    <spell name="Glacier" type="group"><element>Ice</element>
      <effect type="attack" power="20" accuracy="100" critical_hit_prob="2"/></spell>
    <spell name="Blizzard" type="group"><element>Ice</element>
      <effect type="attack" power="15" accuracy="100" critical_hit_prob="4"/></spell>
    <spell name="Frost Storm" type="single"><element>Ice</element>
      <effect type="rebound_attack" power="90" accuracy="100" critical_hit_prob="4" rebound="50"/></spell>
    <spell name="Ice Wall" type="single"><element>Ice</element>
      <effect type="stat_boost" stat="defense" power="1"/></spell>
    <spell name="Ice Cage" type="single"><element>Ice</element>
      <effect type="stat_reduce" stat="speed" power="1"/></spell>

    <spell name="Power Swirl" type="single"><element>Water</element>
      <effect type="attack" power="40" accuracy="100" critical_hit_prob="10"/></spell>
    <spell name="Water Jet" type="single"><element>Water</element>
      <effect type="attack" power="50" accuracy="100" critical_hit_prob="8"/></spell>
    <spell name="Sting of Neptune" type="single"><element>Water</element>
      <effect type="attack" power="60" accuracy="100" critical_hit_prob="6"/></spell>
    <spell name="Riptide" type="group"><element>Water</element>
      <effect type="attack" power="20" accuracy="100" critical_hit_prob="2"/></spell>
    <spell name="Tidal Wave" type="group"><element>Water</element>
      <effect type="attack" power="15" accuracy="100" critical_hit_prob="4"/></spell>
    <spell name="Monsoon" type="single"><element>Water</element>
      <effect type="rebound_attack" power="90" accuracy="100" critical_hit_prob="4" rebound="50"/></spell>
    <spell name="Absorb" type="single"><element>Water</element>
      <effect type="leech_attack" power="30" accuracy="100" critical_hit_prob="0" leech="50"/></spell>
    <spell name="Healing Wave" type="single"><element>Water</element>
      <effect type="heal" power="20"/></spell>

    <spell name="Jolt" type="single"><element>Thunder</element>
      <effect type="attack" power="40" accuracy="100" critical_hit_prob="10"/></spell>
    <spell name="Lightning Bolt" type="single"><element>Thunder</element>
      <effect type="attack" power="50" accuracy="100" critical_hit_prob="8"/></spell>
    <spell name="Lightning Blade" type="single"><element>Thunder</element>
      <effect type="attack" power="60" accuracy="100" critical_hit_prob="6"/></spell>
    <spell name="Thunder Storm" type="group"><element>Thunder</element>
      <effect type="attack" power="20" accuracy="100" critical_hit_prob="2"/></spell>
    <spell name="Revenge of Tesla" type="group"><element>Thunder</element>
      <effect type="attack" power="15" accuracy="100" critical_hit_prob="4"/></spell>
    <spell name="Voltage Slam" type="single"><element>Thunder</element>
      <effect type="rebound_attack" power="90" accuracy="100" critical_hit_prob="4" rebound="50"/></spell>
    <spell name="Charge" type="single"><element>Thunder</element>
      <effect type="stat_boost" stat="speed" power="1"/></spell>
    <spell name="Shattering Bolt" type="single"><element>Thunder</element>
      <effect type="stat_reduce" stat="defense" power="1"/></spell>

    <spell name="Stalactite Drop" type="single"><element>Earth</element>
      <effect type="attack" power="40" accuracy="100" critical_hit_prob="10"/></spell>
    <spell name="Rock Smash" type="single"><element>Earth</element>
      <effect type="attack" power="50" accuracy="100" critical_hit_prob="8"/></spell>
    <spell name="Bassault" type="single"><element>Earth</element>
      <effect type="attack" power="60" accuracy="100" critical_hit_prob="6"/></spell>
    <spell name="Landslide" type="group"><element>Earth</element>
      <effect type="attack" power="20" accuracy="100" critical_hit_prob="2"/></spell>
    <spell name="Earthquake" type="group"><element>Earth</element>
      <effect type="attack" power="15" accuracy="100" critical_hit_prob="4"/></spell>
    <spell name="Fracture" type="single"><element>Earth</element>
      <effect type="attack" power="90" accuracy="100" critical_hit_prob="4"/></spell>
    <spell name="Granite Armour" type="single"><element>Earth</element>
      <effect type="stat_boost" stat="defense" power="1"/></spell>
    <spell name="Quicksand" type="single"><element>Earth</element>
      <effect type="stat_reduce" stat="speed" power="1"/></spell>

    <spell name="Kinetic Blast" type="single"><element>Normal</element>
      <effect type="attack" power="50" accuracy="100" critical_hit_prob="8"/></spell>
  </spells>
</magic>
