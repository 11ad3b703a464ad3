pulldesk_add_test(TestDemo LINK pulldesk::common pulldesk::test_engine)
pulldesk_add_test(TestDemoVendor LINK pulldesk::demo)
pulldesk_add_test(TestLoopbackServer LINK pulldesk::demo_server)
