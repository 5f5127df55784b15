<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS on loopback alone. No shared memory: a killed process would leave its messages readable in /dev/shm. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>loopback</transport_id>
      <type>UDPv4</type>
      <!-- Room for a burst of image fragments, as far as net.core.rmem_max allows. -->
      <receiveBufferSize>8388608</receiveBufferSize>
      <maxInitialPeersRange>48</maxInitialPeersRange>
      <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="jacky_private" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports><transport_id>loopback</transport_id></userTransports>
      <!-- ROS does not use the type lookup service, whose threads in Fast DDS 3.2 can crash or hang a process. -->
      <propertiesPolicy>
        <properties>
          <property><name>fastdds.type_propagation</name><value>registration_only</value></property>
        </properties>
      </propertiesPolicy>
      <builtin>
        <!-- A lease must not run out in a pause. A killed process is announced instead: see farewell.py. -->
        <discovery_config>
          <leaseDuration><sec>600</sec></leaseDuration>
          <leaseAnnouncement><sec>1</sec></leaseAnnouncement>
        </discovery_config>
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </metatrafficUnicastLocatorList>
        <initialPeersList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        </initialPeersList>
      </builtin>
    </rtps>
  </participant>
</profiles>
