<world num_rooms="3" textures="art">
  <property name="title" value="Café"/>
  <model id="fan" file="fan.ase"/>
  <texture name="sign.png" format="rgba8" address_u="clamp" address_v="border" border="1 0 0" filter="point"/>
  <room id="hall" file="hall.ase">
    <property name="echo" value="0.4"/>
    <object name="Rug" margin="0.25"/>
    <instance model="fan" name="fan1" position="5 5 6" rotation="0 0 30" scale="-1 1 1">
      <property name="speed" value="2"/>
    </instance>
  </room>
  <room id="den" file="den.ase"/>
  <room id="loft" file="loft.ase"/>
  <doors room="hall"><door to="den"><property name="key" value="brass"/></door></doors>
  <doors room="den"><door to="hall"/><door to="loft"/></doors>
  <doors room="loft"><door to="den"/></doors>
</world>
