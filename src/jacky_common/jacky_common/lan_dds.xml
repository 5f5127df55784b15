<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS on every interface, for the nodes that join a robot to the machine that runs the rest. No shared memory. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>lan</transport_id>
      <type>UDPv4</type>
      <sendBufferSize>1048576</sendBufferSize>
      <receiveBufferSize>8388608</receiveBufferSize>
      <!-- Or a link that is slow or gone would hold up the thread that publishes. -->
      <non_blocking_send>true</non_blocking_send>
      <maxInitialPeersRange>48</maxInitialPeersRange>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="jacky_lan" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports><transport_id>lan</transport_id></userTransports>
      <propertiesPolicy>
        <properties>
          <property><name>fastdds.type_propagation</name><value>registration_only</value></property>
          <!-- One packet each. The remains of fragmented datagrams would fill the kernel's buffer for 30 s. -->
          <property><name>fastdds.max_message_size</name><value>1400</value></property>
        </properties>
      </propertiesPolicy>
      <!-- Loopback is announced too: a private node takes only the addresses that it started with for this machine's. -->
      <defaultUnicastLocatorList>
        <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        <locator><udpv4><address>0.0.0.0</address></udpv4></locator>
      </defaultUnicastLocatorList>
      <!-- The default of 4 could all go to a container's or a VPN's addresses. -->
      <allocation><remote_locators><max_unicast_locators>12</max_unicast_locators></remote_locators></allocation>
      <builtin>
        <discovery_config>
          <leaseDuration><sec>5</sec></leaseDuration>
          <leaseAnnouncement><sec>1</sec></leaseAnnouncement>
        </discovery_config>
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
          <locator><udpv4><address>0.0.0.0</address></udpv4></locator>
        </metatrafficUnicastLocatorList>
        <metatrafficMulticastLocatorList>
          <locator><udpv4><address>239.255.0.1</address></udpv4></locator>
        </metatrafficMulticastLocatorList>
      </builtin>
    </rtps>
  </participant>
  <!-- By default a lost packet is missed only after 3 s. Jazzy spells this otherwise, hence lan_jazzy_dds.xml. -->
  <data_writer profile_name="jacky_lan_writer" is_default_profile="true">
    <times><heartbeat_period><sec>0</sec><nanosec>50000000</nanosec></heartbeat_period></times>
  </data_writer>
</profiles>
