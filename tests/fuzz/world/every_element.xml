<?xml version="1.0" encoding="UTF-8"?>
<world num_rooms="3" textures="../textures" depth="3">
  <property name="music" value="hall &amp; stairs.ogg"/>
  <texture name="sky_*.tga" address="clamp" address_u="mirror-once" address_v="border" border="0 0 0 1"
           filter="point" format="bc7" max_size="512" alpha="cut-out" bump="normal" green="up"/>
  <model id="crate" file="props\crate.ase"><object name="Lid" bounds="dynamic"/></model>
  <rooms num_rooms="3">
    <room id="hall" file="hall.ase">
      <object name="Flag" margin="0.5" bounds="static-subtree"/>
      <object name="Fan" sphere="0 0 3 1.25"/>
      <instance model="crate" name="crate1" position="1 2 0" rotation="0 0 90" scale="-1 1 1" margin="1" bounds="static">
        <property name="holds" value="key"/>
      </instance>
      <instance model="crate" scale="2" sphere="0 0 0 9"/>
      <property name="echo" value="0.4"/>
    </room>
    <room id="cellar" file="C:/levels/../below/cellar.ase"/>
    <room id="well" file="//base/well.ase"/>
  </rooms>
  <!-- The well is a drop. -->
  <doors room="hall">
    <door to="cellar" min="0 0 0" max="1 0.2 2"><property name="lock" value="brass"/></door>
    <door to="well" one_way="true"/>
  </doors>
  <doors room="cellar"><door to="hall"/></doors>
</world>
